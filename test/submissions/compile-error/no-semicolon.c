#include <stdio.h>

int main(void) {
  puts("0 0|0 0")
}
