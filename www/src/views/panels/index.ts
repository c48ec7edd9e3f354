export { CallTree } from "./call-tree.tsx";
export { Hood } from "./hood.tsx";
export { TraceTable } from "./trace-table.tsx";
export { Why } from "./why.tsx";
