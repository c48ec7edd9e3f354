//! Stable sorting. Keys that are known to be totally ordered go to Rust's sort. Any others go to a merge sort
//! that can wait for Python code and trusts no answer; up to 63 items, it asks just what CPython asks.

use std::cmp::Ordering;
use std::ops::Range;

use crate::object::NativeDef;
use crate::ops::quick;
use crate::prelude::*;

/// Up to this many items, preparing a better sort costs more than it saves.
const FEW: usize = 12;

/// The list looks empty while it is sorted. It gets its items back however the sort ends.
struct Borrowed {
    list: Ref<List>,
    items: Vec<Value>,
    reverse: bool,
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        self.list.items.replace(std::mem::take(&mut self.items));
    }
}

impl Borrowed {
    /// The positions in the order that they start in. Reversing before and after keeps the sort stable.
    fn positions(&self) -> impl Iterator<Item = u32> + use<> {
        let (length, reverse) = (self.items.len() as u32, self.reverse);
        (0..length).map(move |index| if reverse { length - 1 - index } else { index })
    }

    fn arrange(&mut self, order: impl Iterator<Item = u32>) {
        self.items = order.map(|position| std::mem::take(&mut self.items[position as usize])).collect();
        if self.reverse {
            self.items.reverse();
        }
    }

    /// For a few items that are totally ordered.
    fn insert_each(&mut self) {
        let (op, order) =
            if self.reverse { (CompareOp::Greater, Ordering::Greater) } else { (CompareOp::Less, Ordering::Less) };
        let precedes = |left: &Value, right: &Value| {
            quick::compare_numbers(op, left, right).unwrap_or_else(|| total_order(left, right) == order)
        };
        for mut at in 1..self.items.len() {
            while at > 0 && precedes(&self.items[at], &self.items[at - 1]) {
                self.items.swap(at, at - 1);
                at -= 1;
            }
        }
    }

    /// Sorts by the keys, or by the items themselves, unless that might run code or fail.
    fn sort_plainly(&mut self, keys: Option<&[Value]>) -> PyResult<bool> {
        let (has_keys, keys) = (keys.is_some(), keys.unwrap_or(&self.items));
        let op = if self.reverse { CompareOp::GreaterEqual } else { CompareOp::LessEqual };
        if keys.is_sorted_by(|left, right| quick::compare_numbers(op, left, right) == Some(true)) {
            return Ok(true);
        }
        let Some(model) = keys.iter().max_by_key(|key| key.exact::<Tuple>().map(|tuple| tuple.len())) else {
            return Ok(true);
        };
        if !keys.iter().all(|key| is_like(key, model, 3)) {
            return Ok(false);
        }
        if !has_keys && keys.len() <= FEW {
            self.insert_each();
            return Ok(true);
        }
        let mut entries: Vec<_> = self.positions().map(|at| (rank(&keys[at as usize]), at)).collect();
        let rank_decides = !model.is_heap();
        // Stop can come between stretches. Each longer one only has to merge the sorted ones in it.
        let mut stretch = 1 << 15;
        loop {
            for part in entries.chunks_mut(stretch) {
                part.sort_by(|left, right| match left.0 == right.0 && !rank_decides {
                    true => total_order(&keys[left.1 as usize], &keys[right.1 as usize]),
                    false => left.0.cmp(&right.0),
                });
                runtime::charge(part.len() as u64)?;
            }
            if stretch >= entries.len() {
                break;
            }
            stretch *= 4;
        }
        self.arrange(entries.into_iter().map(|(_, position)| position));
        Ok(true)
    }
}

pub fn sort(list: &Obj<List>, key: Option<Value>, reverse: bool) -> Outcome {
    let mut borrowed = Borrowed { list: list.to_ref(), items: list.items.take(), reverse };
    if key.is_none() && borrowed.sort_plainly(None)? {
        return ready(());
    }
    spawn(async move {
        let mut keys = Vec::with_capacity(borrowed.items.len());
        for item in &borrowed.items {
            keys.push(match &key {
                Some(key) => call(key, std::slice::from_ref(item))?.await?,
                None => item.clone(),
            });
        }
        if key.is_none() || !borrowed.sort_plainly(Some(&keys))? {
            let mut sorter = MergeSort { keys: &keys, less: shared_less(&keys), order: borrowed.positions().collect() };
            let result = sorter.sort().await;
            borrowed.arrange(sorter.order.into_iter());
            result?;
        }
        if borrowed.list.items.borrow().capacity() != 0 {
            bail!(ValueError, "list modified during sort");
        }
        ready(())
    })
}

#[inline]
fn number(key: &Value) -> Option<f64> {
    quick::real(key).or_else(|| key.as_bool().map(f64::from))
}

/// Whether both are numbers other than NaN, or strings, or tuples whose items are alike.
#[inline]
fn is_like(key: &Value, model: &Value, depth: u32) -> bool {
    match number(key) {
        Some(key) => !key.is_nan() && !model.is_heap(),
        None if key.exact::<Str>().is_some() => model.exact::<Str>().is_some(),
        None => depth > 0 && are_like_tuples(key, model, depth - 1),
    }
}

fn are_like_tuples(key: &Value, model: &Value, depth: u32) -> bool {
    let (Some(key), Some(model)) = (key.exact::<Tuple>(), model.exact::<Tuple>()) else { return false };
    key.len() <= model.len() && key.items().iter().zip(model.items()).all(|(key, model)| is_like(key, model, depth))
}

/// A summary that never orders two keys wrongly, though it may tie.
fn rank(key: &Value) -> u64 {
    if let Some(number) = number(key) {
        let bits = (number + 0.0).to_bits();
        return if number < 0.0 { !bits } else { bits | 1 << 63 };
    }
    let Some(text) = key.exact::<Str>() else {
        return key.exact::<Tuple>().and_then(|tuple| tuple.items().first()).map_or(0, rank);
    };
    let mut bytes = [0; 8];
    for (byte, code_point) in bytes.iter_mut().zip(text.code_points()) {
        *byte = code_point.min(255) as u8;
        if *byte == 255 {
            break;
        }
    }
    u64::from_be_bytes(bytes)
}

#[inline(never)]
fn total_order(left: &Value, right: &Value) -> Ordering {
    if let (Some(left), Some(right)) = (left.exact::<Str>(), right.exact::<Str>()) {
        return left.compare(right);
    }
    let (Some(left), Some(right)) = (left.exact::<Tuple>(), right.exact::<Tuple>()) else {
        return number(left).partial_cmp(&number(right)).unwrap_or(Ordering::Equal);
    };
    let pairs = left.items().iter().zip(right.items()).filter(|(left, right)| !left.is(right));
    let difference = pairs.map(|(left, right)| total_order(left, right)).find(|ordering| ordering.is_ne());
    difference.unwrap_or(left.len().cmp(&right.len()))
}

/// The `__lt__` of the keys, if they are all of one built-in class.
fn shared_less(keys: &[Value]) -> Option<&'static NativeDef> {
    let class = keys.first()?.class();
    class.builtin_slot(Slot::Less).filter(|less| less.takes_as_is(2) && keys.iter().all(|key| key.class().is(class)))
}

struct MergeSort<'a> {
    keys: &'a [Value],
    less: Option<&'static NativeDef>,
    /// Holds every position once whenever a comparison is made.
    order: Vec<u32>,
}

macro_rules! is_less {
    ($sorter:ident, $left:expr, $right:expr) => {
        $sorter.compare($left, $right)?.await?.as_bool() == Some(true)
    };
}

impl MergeSort<'_> {
    #[inline(never)]
    fn compare(&self, left: usize, right: usize) -> Outcome {
        runtime::poll()?;
        let (left, right) = (&self.keys[self.order[left] as usize], &self.keys[self.order[right] as usize]);
        if let Some(less) = self.less {
            let flow = (less.body)(Args::new(&lend([left, right])))?;
            match flow.peek() {
                Some(answer) if answer.as_bool().is_some() => return Ok(flow),
                Some(answer) if answer.is_not_implemented() => {}
                _ => return Ok(flow).then(|answer| ops::truth(&answer)),
            }
        }
        ops::compare_truth(CompareOp::Less, left, right)
    }

    async fn sort(&mut self) -> PyResult<()> {
        let length = self.order.len();
        let halvings = (length / 32).checked_ilog2().unwrap_or(0);
        let (shortest_run, mut ends) = (length.div_ceil(1 << halvings), vec![0]);
        while let Some(&start) = ends.last().filter(|&&end| end < length) {
            let sorted_end = self.find_run(start).await?;
            let end = sorted_end.max(length.min(start + shortest_run));
            self.insert(start, sorted_end..end).await?;
            ends.push(end);
        }
        while ends.len() > 2 {
            for index in (2..ends.len()).step_by(2) {
                self.merge(ends[index - 2]..ends[index], ends[index - 1]).await?;
            }
            ends = ends.iter().copied().step_by(2).filter(|&end| end < length).chain([length]).collect();
        }
        Ok(())
    }

    /// Gives the end of the ordered run that starts here. A descending one is turned round.
    async fn find_run(&mut self, start: usize) -> PyResult<usize> {
        let (length, mut end) = (self.order.len(), start + 1);
        while end < length && !is_less!(self, end, end - 1) {
            end += 1;
        }
        if end == length || end > start + 1 && is_less!(self, start, end - 1) {
            return Ok(end);
        }
        // Each stretch of equal items is reversed twice, and so keeps its order.
        self.order[start..end].reverse();
        let mut equal_from = end;
        end += 1;
        while end < length {
            if is_less!(self, end, end - 1) {
                self.order[equal_from..end].reverse();
                equal_from = end;
            } else if is_less!(self, end - 1, end) {
                break;
            }
            end += 1;
        }
        self.order[equal_from..end].reverse();
        self.order[start..end].reverse();
        while end < length && !is_less!(self, end, end - 1) {
            end += 1;
        }
        Ok(end)
    }

    /// Binary insertion into the ordered items from `start` on.
    async fn insert(&mut self, start: usize, newcomers: Range<usize>) -> PyResult<()> {
        for newcomer in newcomers {
            let (mut low, mut high) = (start, newcomer);
            while low < high {
                let middle = low + (high - low) / 2;
                if is_less!(self, newcomer, middle) { high = middle } else { low = middle + 1 }
            }
            let moved = self.order[newcomer];
            self.order.copy_within(low..newcomer, low + 1);
            self.order[low] = moved;
        }
        Ok(())
    }

    async fn merge(&mut self, both: Range<usize>, middle: usize) -> PyResult<()> {
        if !is_less!(self, middle, middle - 1) {
            return Ok(());
        }
        let (mut merged, mut left, mut right) = (Vec::with_capacity(both.len()), both.start, middle);
        while left < middle && right < both.end {
            let side = if is_less!(self, right, left) { &mut right } else { &mut left };
            merged.push(self.order[*side]);
            *side += 1;
        }
        merged.extend_from_slice(&self.order[left..middle]);
        self.order[both.start..right].copy_from_slice(&merged);
        Ok(())
    }
}
