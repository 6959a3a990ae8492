<?php
foreach (file($argv[1], FILE_IGNORE_NEW_LINES) as $case) {
    [$direction, $side, $board] = explode("; ", $case);
    $cells = preg_split("/[ |]/", $board);
    for ($lane = 0; $lane < $side; $lane++) {
        $isVertical = in_array($direction, ["UP", "DOWN"]);
        $places = array_map(fn($at) => $isVertical ? $at * $side + $lane : $lane * $side + $at, range(0, $side - 1));
        if (in_array($direction, ["RIGHT", "DOWN"])) $places = array_reverse($places);
        $tiles = array_values(array_filter(array_map(fn($place) => (int) $cells[$place], $places)));
        foreach ($places as $place) {
            $cells[$place] = array_shift($tiles) ?? 0;
            if ($tiles && $tiles[0] === $cells[$place]) $cells[$place] += array_shift($tiles);
        }
    }
    echo implode("|", array_map(fn($row) => implode(" ", $row), array_chunk($cells, $side))), "\n";
}
