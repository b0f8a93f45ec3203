//! A new column of the Gram matrix, with what bounds its errors.

/// A border term against O.
pub struct Column {
    /// The mean of its product with each term of O.
    pub cross: Vec<f64>,
    /// The mean of its square.
    pub own: f64,
    /// At every point, its float value is within this of its true value.
    pub error: f64,
    /// The most roundings between a product of two float values and its mean.
    pub roundings: usize,
}
