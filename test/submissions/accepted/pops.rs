fn main() {
    for case in std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap().lines() {
        let fields: Vec<&str> = case.split("; ").collect();
        let side: usize = fields[1].parse().unwrap();
        let mut cells: Vec<u32> = fields[2].split(|c| c == ' ' || c == '|').map(|tile| tile.parse().unwrap()).collect();
        for lane in 0..side {
            let places = (0..side).map(|at| match fields[0] {
                "LEFT" => lane * side + at,
                "RIGHT" => lane * side + side - 1 - at,
                "UP" => at * side + lane,
                _ => (side - 1 - at) * side + lane,
            });
            let mut tiles: Vec<u32> = places.clone().rev().map(|place| cells[place]).filter(|&tile| tile > 0).collect();
            for place in places {
                cells[place] = tiles.pop().unwrap_or(0);
                if tiles.last() == Some(&cells[place]) {
                    cells[place] += tiles.pop().unwrap();
                }
            }
        }
        let words: Vec<String> = cells.iter().map(u32::to_string).collect();
        println!("{}", words.chunks(side).map(|row| row.join(" ")).collect::<Vec<_>>().join("|"));
    }
}
