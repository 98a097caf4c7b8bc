//! The built-in fighter of vscc.
