def slide(line)
  tiles = line.reject(&:zero?).chunk(&:itself).flat_map { |_, run| run.each_slice(2).map(&:sum) }
  tiles + [0] * (line.size - tiles.size)
end

File.foreach(ARGV[0]) do |text|
  direction, _, board = text.split("; ")
  grid = board.split("|").map { |row| row.split.map(&:to_i) }
  vertical = %w[UP DOWN].include?(direction)
  grid = grid.transpose if vertical
  grid.map! { |line| %w[RIGHT DOWN].include?(direction) ? slide(line.reverse).reverse : slide(line) }
  puts (vertical ? grid.transpose : grid).map { |row| row.join(" ") }.join("|")
end
