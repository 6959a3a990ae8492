#include <stdio.h>

int main(int argc, char **argv) {
  return fgetc(fopen("input.txt", "r"));
}
