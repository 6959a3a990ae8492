import java.util.*;

class Hoards {
  public static void main(String[] args) {
    for (List<int[]> boards = new ArrayList<>(); ; ) boards.add(new int[1_000_000]);
  }
}
