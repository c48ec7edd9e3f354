"""What `sysconfig` reports about the build."""

build_time_vars: dict[str, str | int] = {
    "ABIFLAGS": "",
    "EXE": "",
    "Py_DEBUG": 0,
    "Py_GIL_DISABLED": 0,
    "SIZEOF_VOID_P": 8,
    "VERSION": "3.14",
    "WITH_DOC_STRINGS": 1,
    "exec_prefix": "/usr",
    "host_prefix": "/usr",
    "prefix": "/usr",
}
