//! Training, measuring and explaining hunters.
