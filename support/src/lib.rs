//! What the three Timetrial jobs share.
