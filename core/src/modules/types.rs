//! `_types`: the built-in classes that have no built-in name.

use super::ModuleDef;
use crate::object::Native;
use crate::object::descriptor::{GetSet, Member};
use crate::prelude::*;
use crate::types::*;

pub static MODULE: ModuleDef = ModuleDef {
    name: "_types",
    doc: "The built-in classes that have no built-in name.",
    populate: Some(populate),
    ..ModuleDef::DEFAULT
};

/// C extensions make capsules, so there are none here. `types` still names the class.
#[derive(Trace)]
struct Capsule;

class! { Capsule { name: "PyCapsule" } }

fn populate(globals: &Obj<Dict>) -> PyResult<()> {
    for (name, class) in [
        ("AsyncGeneratorType", generator::async_generator()),
        ("BuiltinFunctionType", Native::class()),
        ("BuiltinMethodType", Native::class()),
        ("CapsuleType", Capsule::class()),
        ("CellType", cell::ClosureCell::class()),
        ("ClassMethodDescriptorType", native::class_method_descriptor()),
        ("CodeType", code::Code::class()),
        ("CoroutineType", generator::coroutine()),
        ("EllipsisType", singletons::class_of(&Value::ELLIPSIS)),
        ("FrameType", frame::Frame::class()),
        ("FunctionType", function::Function::class()),
        ("GeneratorType", generator::Generator::class()),
        ("GenericAlias", generic_alias::GenericAlias::class()),
        ("GetSetDescriptorType", GetSet::class()),
        ("LambdaType", function::Function::class()),
        ("MappingProxyType", mapping_proxy::MappingProxy::class()),
        ("MemberDescriptorType", Member::class()),
        ("MethodDescriptorType", native::method_descriptor()),
        ("MethodType", method::BoundMethod::class()),
        ("MethodWrapperType", native::method_wrapper()),
        ("ModuleType", module::Module::class()),
        ("NoneType", singletons::class_of(&Value::NONE)),
        ("NotImplementedType", singletons::class_of(&Value::NOT_IMPLEMENTED)),
        ("SimpleNamespace", namespace::Namespace::class()),
        ("TracebackType", traceback::Traceback::class()),
        ("UnionType", union::Union::class()),
        ("WrapperDescriptorType", native::wrapper_descriptor()),
    ] {
        globals.define(name, class);
    }
    Ok(())
}
