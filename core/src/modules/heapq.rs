//! `_heapq`. It compares the same pairs as CPython, so that heaps come out in the same order.

use super::ModuleDef;
use crate::ops::quick;
use crate::prelude::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_heapq",
    doc: "Priority queues that are kept in lists.",
    functions: &[FUNCTIONS],
    ..ModuleDef::DEFAULT
};

#[derive(Clone, Copy, PartialEq)]
enum Top {
    Smallest,
    Largest,
}

/// Moves an item down to a leaf, and then up to its place. It can pause at any comparison.
struct Sift {
    heap: Ref<List>,
    top: Top,
    size: usize,
    /// The item rises no higher than this.
    root: usize,
    position: usize,
    is_sinking: bool,
    /// Whether the subtrees before `root` are to be sifted too.
    is_building: bool,
    result: Value,
}

impl Sift {
    fn from_root(heap: &Obj<List>, top: Top, result: Value) -> Sift {
        Sift {
            heap: heap.to_ref(),
            top,
            size: heap.len(),
            root: 0,
            position: 0,
            is_sinking: true,
            is_building: false,
            result,
        }
    }

    /// The next two places of which the first may belong above the second.
    #[inline]
    fn question(&mut self, items: &mut [Value]) -> Option<(usize, usize)> {
        loop {
            let child = 2 * self.position + 1;
            if self.is_sinking && child + 1 < self.size {
                return Some((child, child + 1));
            } else if self.is_sinking && child < self.size {
                self.answer(items, true);
            } else if self.position > self.root {
                self.is_sinking = false;
                return Some((self.position, (self.position - 1) / 2));
            } else {
                self.root = self.root.checked_sub(1).filter(|_| self.is_building)?;
                (self.position, self.is_sinking) = (self.root, true);
            }
        }
    }

    #[inline]
    fn answer(&mut self, items: &mut [Value], first_is_above: bool) {
        let next = match (self.is_sinking, first_is_above) {
            (true, _) => 2 * self.position + 2 - usize::from(first_is_above),
            (false, true) => (self.position - 1) / 2,
            (false, false) => return self.position = self.root,
        };
        items.swap(self.position, next);
        self.position = next;
    }

    fn run(mut self, mut verdict: Option<Value>) -> Outcome {
        let heap = self.heap.clone();
        loop {
            let mut items = heap.items.borrow_mut();
            if items.len() != self.size {
                bail!(RuntimeError, "list changed size during iteration");
            } else if let Some(verdict) = verdict {
                self.answer(&mut items, verdict.is(&Value::TRUE));
            }
            let (left, right) = loop {
                let Some((first, second)) = self.question(&mut items) else { return ready(self.result) };
                let (left, right) = if self.top == Top::Smallest { (first, second) } else { (second, first) };
                match quick::is_less(&items[left], &items[right]) {
                    Some(is_less) => self.answer(&mut items, is_less),
                    None => break (items[left].clone(), items[right].clone()),
                }
            };
            drop(items);
            verdict = match ops::compare_truth(CompareOp::Less, &left, &right)?.into_ready() {
                Ok(verdict) => Some(verdict),
                Err(pending) => return Ok(pending).then(move |verdict| self.run(Some(verdict))),
            };
        }
    }
}

fn push(heap: &Obj<List>, item: Value, top: Top) -> Outcome {
    heap.push(item);
    Sift { position: heap.len() - 1, is_sinking: false, ..Sift::from_root(heap, top, Value::NONE) }.run(None)
}

fn replace(heap: &Obj<List>, item: Value, top: Top) -> Outcome {
    let first = heap.items.borrow_mut().first_mut().map(|first| std::mem::replace(first, item));
    Sift::from_root(heap, top, first.ok_or_else(|| error!(IndexError, "index out of range"))?).run(None)
}

fn pop(heap: &Obj<List>, top: Top) -> Outcome {
    let Some(last) = heap.items.borrow_mut().pop() else { bail!(IndexError, "index out of range") };
    if heap.is_empty() { ready(last) } else { replace(heap, last, top) }
}

fn push_and_pop(heap: Ref<List>, item: Value, top: Top) -> Outcome {
    let Some(first) = heap.get(0) else { return ready(item) };
    let (left, right) = if top == Top::Smallest { (&first, &item) } else { (&item, &first) };
    ops::compare_truth(CompareOp::Less, left, right)
        .then(move |is_less| if is_less.is(&Value::TRUE) { replace(&heap, item, top) } else { ready(item) })
}

fn build(heap: &Obj<List>, top: Top) -> Outcome {
    let root = heap.len() / 2;
    Sift { root, position: root, is_building: true, ..Sift::from_root(heap, top, Value::NONE) }.run(None)
}

struct Functions;

#[functions]
impl Functions {
    /// Adds an item to the heap.
    fn heappush(heap: &Obj<List>, item: Value) -> Outcome {
        push(heap, item, Top::Smallest)
    }

    /// Removes and returns the smallest item.
    fn heappop(heap: &Obj<List>) -> Outcome {
        pop(heap, Top::Smallest)
    }

    /// Pops and then pushes.
    fn heapreplace(heap: &Obj<List>, item: Value) -> Outcome {
        replace(heap, item, Top::Smallest)
    }

    /// Pushes and then pops.
    fn heappushpop(heap: Ref<List>, item: Value) -> Outcome {
        push_and_pop(heap, item, Top::Smallest)
    }

    /// Makes the list a heap, in linear time.
    fn heapify(heap: &Obj<List>) -> Outcome {
        build(heap, Top::Smallest)
    }

    /// Adds an item to the max-heap.
    fn heappush_max(heap: &Obj<List>, item: Value) -> Outcome {
        push(heap, item, Top::Largest)
    }

    /// Removes and returns the largest item of the max-heap.
    fn heappop_max(heap: &Obj<List>) -> Outcome {
        pop(heap, Top::Largest)
    }

    /// Pops from the max-heap and then pushes.
    fn heapreplace_max(heap: &Obj<List>, item: Value) -> Outcome {
        replace(heap, item, Top::Largest)
    }

    /// Pushes on the max-heap and then pops.
    fn heappushpop_max(heap: Ref<List>, item: Value) -> Outcome {
        push_and_pop(heap, item, Top::Largest)
    }

    /// Makes the list a max-heap, in linear time.
    fn heapify_max(heap: &Obj<List>) -> Outcome {
        build(heap, Top::Largest)
    }
}
