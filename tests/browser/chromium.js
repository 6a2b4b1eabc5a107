// Finds a Chromium. Run as a program, it fails if there is none.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome'];
const MACOS_APPS = ['Chromium', 'Google Chrome'];

/** @returns {string | undefined} */
export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const places = [
    ...COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))),
    ...MACOS_APPS.map((app) => `/Applications/${app}.app/Contents/MacOS/${app}`),
    chromium.executablePath(),
  ];
  return process.env.CHROMIUM ?? places.find(existsSync);
}

if (process.argv[1] === import.meta.filename && !findChromium()) process.exitCode = 1;
