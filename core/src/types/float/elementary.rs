pub use libm::{acos, asin, atan, atan2, cos, exp, exp2, log, log2, log10, pow, sin, tan};
