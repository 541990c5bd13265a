//! A tiny WebAssembly program that unpacks LZMA as it arrives, for assets/site/load.js. A browser's own gzip would
//! leave the viewer half as large again.
//!
//! It is no part of the library: .ci/build-viewer compiles this file by itself.

use std::cell::RefCell;

use lzma_rust2::{Action, LzmaStream, Status};

/// Bytes that come out at one step, at most.
const BUFFER: usize = 1 << 16;

struct Unpacker {
    stream: LzmaStream,
    input: Vec<u8>,
    output: Vec<u8>,
    /// How much of the input has been used.
    used: usize,
    has_ended: bool,
}

thread_local! {
    static UNPACKER: RefCell<Unpacker> = RefCell::new(Unpacker {
        stream: LzmaStream::new_mem_limit(u32::MAX, None),
        input: Vec::new(),
        output: vec![0; BUFFER],
        used: 0,
        has_ended: false,
    });
}

/// Where the page is to put the next `length` bytes of the file. None are left when `length` is 0.
#[unsafe(no_mangle)]
extern "C" fn input(length: usize) -> *mut u8 {
    UNPACKER.with_borrow_mut(|own| {
        own.input.resize(length, 0);
        own.used = 0;
        own.input.as_mut_ptr()
    })
}

/// Unpacks some of the input, and says how many bytes are at [`output`]: 0 when it needs more, and -1 if the file is
/// damaged.
#[unsafe(no_mangle)]
extern "C" fn step() -> i32 {
    UNPACKER.with_borrow_mut(|own| {
        let action = if own.input.is_empty() { Action::Finish } else { Action::Run };
        while !own.has_ended {
            let Ok(done) = own.stream.process(&own.input[own.used..], &mut own.output, action) else { return -1 };
            own.used += done.bytes_consumed;
            own.has_ended = done.status == Status::StreamEnd;
            if done.bytes_produced > 0 || done.bytes_consumed == 0 {
                return done.bytes_produced as i32;
            }
        }
        0
    })
}

#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    UNPACKER.with_borrow(|own| own.output.as_ptr())
}
