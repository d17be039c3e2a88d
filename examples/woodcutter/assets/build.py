"""Writes the game's models and icons beside this file. For Blender 3.4 to 5.2; `make assets` runs it."""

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
