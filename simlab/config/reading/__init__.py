"""From files and workbooks, as people save them, to grids of cells. It knows no schema."""
