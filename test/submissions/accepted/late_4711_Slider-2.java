// Résumé: in a package, saved as Latin-1, and renamed by the course site.
package edu.course.homework;

import java.io.File;
import java.util.*;

public class Slider {
  public static void main(String[] args) throws Exception {
    for (Scanner cases = new Scanner(new File(args[0])); cases.hasNextLine(); ) {
      String[] words = cases.nextLine().split("[; |]+");
      int side = Integer.parseInt(words[1]);
      boolean isBackward = words[0].matches("RIGHT|DOWN"), isVertical = words[0].matches("UP|DOWN");
      int[] after = new int[side * side];
      for (int lane = 0; lane < side; lane++) {
        List<Integer> places = new ArrayList<>();
        for (int at = 0; at < side; at++) places.add(isVertical ? at * side + lane : lane * side + at);
        if (isBackward) Collections.reverse(places);
        Deque<Integer> tiles = new ArrayDeque<>();
        for (int place : places) if (!words[2 + place].equals("0")) tiles.add(Integer.valueOf(words[2 + place]));
        for (int place : places) {
          after[place] = tiles.isEmpty() ? 0 : tiles.pop();
          if (!tiles.isEmpty() && tiles.peek() == after[place]) after[place] += tiles.pop();
        }
      }
      StringBuilder answer = new StringBuilder();
      for (int at = 0; at < after.length; at++) answer.append(at == 0 ? "" : at % side == 0 ? "|" : " ").append(after[at]);
      System.out.println(answer);
    }
  }
}
