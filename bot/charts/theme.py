"""Colours and sizes. Pictures have their own dark ground, so they read the same in Discord's light and dark themes."""

WIDTH = 4.4  # Inches: at this width, 10-point text is about as large on a phone as the card's own.
GROUND, PANEL, GRID = "#1e2128", "#2b2f39", "#3d424e"
INK, MUTED = "#f2f3f5", "#aab0bb"
# Told apart by lightness too, for colour-blind readers.
GREEN, BLUE, AMBER, RED, VIOLET = "#3ddc97", "#5aa9ff", "#ffc857", "#ff6b6b", "#c39bff"
SERIES = [GREEN, BLUE, AMBER, RED, VIOLET, MUTED]

STYLE = {
    "figure.figsize": (WIDTH, 2.8),
    "figure.dpi": 180,
    "figure.facecolor": GROUND,
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # A team named $x^$ is text.
    "axes.facecolor": GROUND,
    "axes.edgecolor": GRID,
    "axes.labelcolor": MUTED,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
}
