"""`python -m vexspider`."""

from vexspider.cli import main

raise SystemExit(main())
