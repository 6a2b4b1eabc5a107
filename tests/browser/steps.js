// What the tables of paired tests should show for the command's JSON.

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The rows of the table `steps`. */
export const stepRows = (steps) =>
  steps.map(({ before, after, tests }) => {
    const counts = (name, statistic) => ({
      [`${name} ↓`]: tests.filter((test) => statistic(test).verdict === 'decreased').length,
      [`${name} ↑`]: tests.filter((test) => statistic(test).verdict === 'increased').length,
    });
    return [
      `${before},${after}`,
      {
        'Ê before': mean(tests.map((test) => mean(test.before))),
        'Ê after': mean(tests.map((test) => mean(test.after))),
        ...counts('Ê', (test) => test),
        ...counts('Overlap mass', (test) => test.scale_free),
        ...counts('Neighbour rate', (test) => test.neighbour_rate),
        Disagree: tests.filter((test) => test.disagrees).length,
      },
    ];
  });

/** The rows of the table `changes`. */
export const changeRows = ({ tests }) =>
  tests.map((test) => [
    test.classes.join(),
    {
      'Ê before': mean(test.before),
      'Ê after': mean(test.after),
      Change: test.difference,
      p: test.p,
      'p adjusted': test.p_adjusted,
      Verdict: new RegExp(`^${test.verdict.replace('_', ' ')}`),
      'Overlap mass': test.scale_free.difference,
      'Neighbour rate': test.neighbour_rate.difference,
    },
  ]);
