//! Where a pickle's bytes go. From protocol 4 they are gathered into frames.

use super::opcode::FRAME;
use crate::prelude::*;
use crate::types::bytes::Bytes;

const FRAME_SIZE: usize = 1 << 16;
const SMALLEST_FRAME: usize = 4;
const HEADER_SIZE: usize = 9;

pub struct Output {
    pub bytes: Vec<u8>,
    /// Where the header of the open frame is.
    frame: Option<usize>,
    /// The length at which it is time for another frame, or for a look at the memory in use.
    full: usize,
    /// A file's method. Without it, all the bytes are kept.
    write: Option<Value>,
}

impl Output {
    pub fn new(write: Option<Value>) -> Output {
        Output { bytes: Vec::with_capacity(256), frame: None, full: FRAME_SIZE, write }
    }

    pub fn open_frame(&mut self) {
        self.frame = Some(self.bytes.len());
        self.bytes.extend_from_slice(&[FRAME; HEADER_SIZE]);
        self.full = self.bytes.len() + FRAME_SIZE;
    }

    /// Closes the frame, and gives the bytes to the file.
    pub fn flush(&mut self) -> PyResult<()> {
        if let Some(header) = self.frame.take() {
            match self.bytes.len() - header - HEADER_SIZE {
                ..SMALLEST_FRAME => drop(self.bytes.drain(header..header + HEADER_SIZE)),
                size => self.bytes[header + 1..header + HEADER_SIZE].copy_from_slice(&(size as u64).to_le_bytes()),
            }
        }
        if let Some(write) = self.write.as_ref().filter(|_| !self.bytes.is_empty()) {
            call(write, &[Bytes::new(std::mem::take(&mut self.bytes)).into()]).wait()?;
        }
        self.full = self.bytes.len() + FRAME_SIZE;
        Ok(())
    }

    /// A frame can end only here.
    #[inline]
    pub fn between_objects(&mut self) -> PyResult<()> {
        if self.bytes.len() < self.full { Ok(()) } else { self.outside_frames(&[], &[]) }
    }

    #[cold]
    fn outside_frames(&mut self, header: &[u8], content: &[u8]) -> PyResult<()> {
        heap::reserve((self.bytes.len() + content.len()) as u64)?;
        let has_frames = self.frame.is_some();
        for part in [header, content] {
            self.flush()?;
            self.bytes.extend_from_slice(part);
        }
        self.flush()?;
        if has_frames {
            self.open_frame();
        }
        Ok(())
    }

    /// An instruction, and a number of so many bytes.
    #[inline]
    pub fn with_number<const SIZE: usize>(&mut self, op: u8, number: u64) {
        self.bytes.push(op);
        self.bytes.extend_from_slice(&number.to_le_bytes()[..SIZE]);
    }

    /// An instruction, the length of the content in `size` bytes, and the content.
    pub fn with_content(&mut self, op: u8, size: usize, content: &[u8]) -> PyResult<()> {
        if content.len() >= FRAME_SIZE {
            return self.outside_frames(&[&[op], &(content.len() as u64).to_le_bytes()[..size]].concat(), content);
        }
        self.with_number::<8>(op, content.len() as u64);
        self.bytes.truncate(self.bytes.len() - (8 - size));
        self.bytes.extend_from_slice(content);
        Ok(())
    }
}
