import sys

import matplotlib

from . import drawing, fitting, reading, whole

PARTS = {
    "descend": fitting.descend_speed,
    "fashion": fitting.fashion,
    "minimize": fitting.minimize_speed,
    "explorers": drawing.explorers,
    "tables": reading.tables,
    "lessons": whole.lessons,
}

matplotlib.use("Agg")
if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"Unknown part {unknown.pop()}. The parts are: {' '.join(PARTS)}")
for name in sys.argv[1:] or PARTS:
    print(f"\n{name}", flush=True)
    PARTS[name]()
