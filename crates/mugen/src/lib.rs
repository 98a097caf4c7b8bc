//! M.U.G.E.N and Ikemen GO characters to and from vscc fighters.
