//! The workings of turtles and threads, which would swamp a diagram.

use crate::import;
use crate::prelude::*;

/// By module, the attributes that its classes keep for themselves. A subclass's own attributes are not among them.
const WORKINGS: [(&str, &str); 4] = [
    (
        "turtle",
        "screen undobuffer turtle items stampItems currentLine currentLineItem drawingLineItem _angleOffset \
         _angleOrient _mode _fullcircle _degreesPerAU _resizemode _pensize _shown _fillcolor _speed _stretchfactor \
         _shearfactor _tilt _shapetrafo _outlinewidth _poly _creatingPoly _fillitem _fillpath _hidden_from_screen \
         _undobuffersize _orient _root cv xscale yscale _shapes _bgpics _bgpic _bgpicname _keys _turtles \
         _updatecounter canvwidth canvheight",
    ),
    (
        "threading",
        "_target _args _kwargs _daemonic _context _ident _native_id _os_thread_handle _started _initialized _stderr \
         _invoke_excepthook _cond _waiters acquire release locked _release_save _acquire_restore _is_owned",
    ),
    ("queue", "mutex not_empty not_full all_tasks_done is_shutdown"),
    ("picture", "_pixels"),
];

/// The names of the attributes that come last in an instance, and are shown only on request.
pub(super) fn workings_of(class: &Class) -> Option<&'static str> {
    class.mro().iter().find_map(|class| {
        let module = class.get_own(name!("__module__"))?.into_ref::<Str>().ok()?;
        WORKINGS.iter().find(|(name, _)| module.equals_ascii(name)).map(|&(_, names)| names)
    })
}

/// Tells the hundred names that `from turtle import *` has put among these globals.
pub(super) fn turtle_names(globals: &Obj<Dict>) -> impl Fn(&Obj<Str>, &Value) -> bool + use<> {
    let turtle = globals.get_str(name!("write_docstringdict")).and_then(|_| import::loaded("turtle"));
    move |name, value| turtle.as_ref().and_then(|it| it.header()?.own_attribute(name)).is_some_and(|it| it.is(value))
}
