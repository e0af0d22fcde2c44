"""The parts of a page: captions, frames, ticks, legends and titles."""
