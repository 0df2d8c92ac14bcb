"""Times every public function and command at three sizes, to find what grows too fast."""
