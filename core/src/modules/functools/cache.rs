//! What `functools.lru_cache` wraps a function in.

use crate::prelude::*;
use crate::types::instance::Instance;

/// A cached result, in a ring that runs from the least recently used to the most.
#[derive(Default, Trace)]
struct Node {
    key: Value,
    hash: i64,
    result: Value,
    earlier: usize,
    later: usize,
}

#[derive(Trace)]
pub struct Cache {
    function: Value,
    limit: Option<i64>,
    is_typed: bool,
    info_class: Value,
    /// From each key to its result or, if there is a limit, to the number of its node.
    entries: Dict,
    /// Node 0 only closes the ring.
    nodes: RefCell<Vec<Node>>,
    hits: Cell<i64>,
    misses: Cell<i64>,
}

class! {
    Cache {
        name: "_lru_cache_wrapper",
        module: "functools",
        doc: "A function that remembers its results.",
        flags: class_flags::HAS_DICT | class_flags::WEAK_REFERABLE,
        methods: &[METHODS, super::BINDS],
    }
}

// In a key, it parts the positional arguments from the keywords.
state!(fn separator() -> Value = heap::uncounted(|| Instance.into_value()));

fn move_to_end(nodes: &mut [Node], index: usize) {
    let Node { earlier, later, .. } = nodes[index];
    (nodes[earlier].later, nodes[later].earlier) = (later, earlier);
    let last = std::mem::replace(&mut nodes[0].earlier, index);
    (nodes[last].later, nodes[index].earlier, nodes[index].later) = (index, last, 0);
}

fn node_number(entry: Value) -> usize {
    entry.as_small_int().unwrap_or(0) as usize
}

impl Cache {
    fn key(&self, args: Args) -> Value {
        match args.values {
            _ if self.is_typed || !args.names.is_empty() => {}
            [only] if only.as_small_int().is_some() || only.exact::<Str>().is_some() => return only.clone(),
            values => return Tuple::new(values).into(),
        }
        let mut parts = args.positional().to_vec();
        parts.push(separator().clone());
        parts.extend(args.keywords().flat_map(|(name, value)| [name.to_value(), value.clone()]));
        parts.extend(args.values.iter().filter(|_| self.is_typed).map(|value| value.class().into()));
        Tuple::from_vec(parts).into()
    }

    fn store(&self, key: Value, hash: i64, result: Value) -> PyResult<()> {
        let Some(limit) = self.limit else { return self.entries.set_hashed(&key, hash, result) };
        if self.entries.find(&key, hash)?.is_some() {
            return Ok(());
        }
        let mut evicted = None;
        if self.entries.len() as i64 >= limit {
            let nodes = self.nodes.borrow();
            let Some(oldest) = nodes.first().map(|ring| &nodes[ring.later]) else { return Ok(()) };
            let (oldest_key, oldest_hash) = (oldest.key.clone(), oldest.hash);
            drop(nodes);
            let Some(found) = self.entries.find(&oldest_key, oldest_hash)? else { return Ok(()) };
            evicted = Some(node_number(self.entries.remove_at(found).1));
        }
        let mut nodes = self.nodes.borrow_mut();
        let index = evicted.unwrap_or(nodes.len().max(1));
        if evicted.is_none() {
            nodes.resize_with(index, Node::default);
            nodes.push(Node { earlier: index, later: index, ..Node::default() });
        }
        (nodes[index].key, nodes[index].hash, nodes[index].result) = (key.clone(), hash, result);
        move_to_end(&mut nodes, index);
        self.entries.insert_new(key, hash, index.into());
        Ok(())
    }
}

#[methods]
impl Obj<Cache> {
    #[signature("user_function, maxsize, typed, cache_info_type")]
    fn __new__(
        class: &Class,
        function: Value,
        limit: &Value,
        is_typed: bool,
        info_class: Value,
    ) -> PyResult<Ref<Cache>> {
        if !ops::is_callable(&function) {
            bail!(TypeError, "the first argument must be callable");
        } else if !limit.is_none() && !ops::has_index(limit) {
            bail!(TypeError, "maxsize should be integer or None");
        }
        let limit = if limit.is_none() { None } else { Some(ops::to_i64(limit)?.max(0)) };
        let (entries, nodes, hits, misses) = Default::default();
        Cache { function, limit, is_typed, info_class, entries, nodes, hits, misses }.into_instance_of(class)
    }

    fn __call__(&self, args: Args) -> Outcome {
        if self.limit == Some(0) {
            self.misses.set(self.misses.get() + 1);
            return call_with(&self.function, args);
        }
        let key = self.key(args);
        let hash = ops::hash(&key)?;
        if let Some(found) = self.entries.find(&key, hash)? {
            self.hits.set(self.hits.get() + 1);
            if self.limit.is_none() {
                return ready(self.entries.value_at(found));
            }
            let (index, mut nodes) = (node_number(self.entries.value_at(found)), self.nodes.borrow_mut());
            move_to_end(&mut nodes, index);
            return ready(&nodes[index].result);
        }
        self.misses.set(self.misses.get() + 1);
        let this = self.to_ref();
        call_with(&self.function, args).then(move |result| this.store(key, hash, result.clone()).map(|()| result))
    }

    /// Returns the hits, the misses, the limit and the size.
    fn cache_info(&self) -> Outcome {
        call(
            &self.info_class,
            &[self.hits.get().into(), self.misses.get().into(), self.limit.into(), self.entries.len().into()],
        )
    }

    /// Forgets the results and the counts.
    fn cache_clear(&self) {
        self.entries.clear();
        self.nodes.take();
        self.hits.set(0);
        self.misses.set(0);
    }

    fn __reduce__(this: &Value) -> Outcome {
        ops::get_attr(this, name!("__qualname__"))
    }

    fn __copy__(this: Value) -> Value {
        this
    }

    fn __deepcopy__(this: Value, _memo: &Value) -> Value {
        this
    }
}
