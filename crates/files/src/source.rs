//! Where bytes come from.

use std::io;
use std::sync::Arc;

/// A file that can be read in slices. It is only ever read on the calling thread.
pub trait Source: Send + Sync {
    fn size(&self) -> u64;
    /// Fills the whole buffer, or fails.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Source for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let mut rest = usize::try_from(offset).ok().and_then(|start| self.get(start..)).unwrap_or_default();
        io::Read::read_exact(&mut rest, buffer)
    }
}

/// A file and its name, which may be a path with `/` within a dropped folder.
#[derive(Clone)]
pub struct Input {
    pub name: String,
    pub source: Arc<dyn Source>,
}

#[cfg(not(target_arch = "wasm32"))]
mod native {
    use super::{Input, Source};
    use crate::error::{Error, Fault};
    use std::fs::{self, File};
    use std::io::{self, Read, Seek, SeekFrom};
    use std::path::{Path, PathBuf};
    use std::sync::Arc;

    /// Opened for each slice, since a folder may hold more files than a process may keep open.
    struct OnDisk {
        path: PathBuf,
        size: u64,
    }

    impl Source for OnDisk {
        fn size(&self) -> u64 {
            self.size
        }

        fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(offset))?;
            file.read_exact(buffer)
        }
    }

    impl Input {
        pub fn from_path(path: impl AsRef<Path>, name: impl Into<String>) -> Result<Self, Error> {
            let (path, name) = (path.as_ref().to_owned(), name.into());
            let size = fs::metadata(&path).and_then(|metadata| match metadata.is_file() {
                true => Ok(metadata.len()),
                false => Err(io::Error::other("it is not a regular file")),
            });
            let size = size.map_err(|error| Fault::Io(error).in_file(&name))?;
            Ok(Self { name, source: Arc::new(OnDisk { path, size }) })
        }
    }
}
