"""Writes the game's models and icons beside this file. Made for Blender 3.4; `make assets` runs it."""

import sys
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parent))

import cast
import icons
import valley

valley.main()
cast.main()
icons.main()
