"""The scenes, by topic. A public function that returns a `Scene` needs no arguments."""
