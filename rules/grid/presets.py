"""The maps that come with Quintain. They are ours."""

from rules.model.grid import Grid, Label


def _drawn(plan: str, **labels: str) -> Grid:
    rows = plan.split()
    return Grid(
        width=len(rows[0]),
        height=len(rows),
        rows=tuple(row.rstrip(".") for row in rows),
        labels=tuple(Label(name, square) for name, square in labels.items()),
    )


PRESETS = {
    "bridge": _drawn(
        """
        ..o...~~~..::.
        .....:~~~...o.
        .o....~~~.....
        ......~~~.o...
        .....=====....
        .....=====....
        ..o...~~~..###
        ......~~~:.#..
        .::..~~~~.....
        .:o..~~~...###
        """,
        Bridge="H5",
        Mill="M8",
    ),
    "tavern": _drawn(
        """
        #############
        #.....o..#..#
        #.oo..o..#..#
        #.....o.....#
        .........####
        ....oo......#
        #.......oo..#
        #.oo......::#
        #######.#####
        """,
        Door="A5",
        Bar="H2",
        Kitchen="K3",
    ),
    "ruins": _drawn(
        """
        ..::......o.....
        .###o.##:...:o..
        .#......#.......
        .#..:...#..##...
        ....o......:#...
        ......oo........
        .o....oo...#....
        .#:........#..o.
        .###..:###:#....
        ....o...........
        ::.......o...::.
        """,
        Altar="G6",
        Gate="L6",
    ),
    "forest road": _drawn(
        """
        o::o.:o#:.o::o:o
        :#o:..::o..:#::.
        .o...o....o..o..
        ................
        ........:.......
        ........o.......
        ..o.....o...o...
        :...:o..:.:...o:
        o:#::..o::#o.::#
        ::o:o::#:o::o:o:
        """,
        Road="D5",
        Log="I6",
    ),
    "cave": _drawn(
        """
        ###############
        ####...###...##
        ##...o..#..o..#
        #..:..........#
        ....:..##..~~.#
        ......###..~~~#
        #..o...#....~.#
        ##...:....o...#
        ####::.###...##
        ###############
        """,
        Mouth="A5",
        Pool="M6",
    ),
}
