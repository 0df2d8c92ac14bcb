"""The look that all outputs share. Lengths are CSS pixels, 96 to the inch."""

FONT_SIZE, LEGEND_SIZE = 13, 11
LINE_HEIGHT, BASELINE = 1.22, 0.95
"""In units of the font size; the baseline is measured from the top of its line."""
FONTS = (
    "Helvetica", "Arial", "Liberation Sans", "DejaVu Sans",
    "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "Source Han Sans SC",
)  # fmt: skip
FONT_FAMILY = ", ".join(f"'{font}'" for font in FONTS) + ", sans-serif"

# Blue and orange stay apart for colour-blind readers.
COLOURS = {
    "intent": "#1b559b",
    "extent": "#a34700",
    "ink": "#2b2f36",
    "edge": "#6b727c",
    "note": "#50565f",
    "lit": "#00875a",
    "glow": "#bdebd7",
    "paper": "#ffffff",
}
OUTLINE, LIT_EDGE = 1.2, 2.4
LEADER_DASHES = "1.5 2"
BACKING_OPACITY = 0.72
"""Of the paper behind a label, through which an edge still shows."""
