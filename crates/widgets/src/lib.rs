//! A retained widget tree on an 8-bit framebuffer.
