//! The system's allocator, which ends the command with a plain message where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{Write, stderr};
use std::sync::Once;

const MESSAGE: &str = "error: Out of memory. Fewer points, dimensions, classes or threads need less.\n";

pub struct Allocator;

fn granted(pointer: *mut u8) -> *mut u8 {
    static ENDING: Once = Once::new();
    if pointer.is_null() {
        // Other threads that fail wait here for the end.
        ENDING.call_once(|| {
            drop(stderr().write_all(MESSAGE.as_bytes()));
            std::process::exit(1)
        });
    }
    pointer
}

// SAFETY: each call is passed on unchanged, and so is each pointer that comes back.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(pointer, layout, size) })
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}
