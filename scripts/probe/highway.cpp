#include <hwy/contrib/sort/vqsort.h>
#include <hwy/targets.h>

int main() {
  int keys[] = {1, 0};
  hwy::DisableTargets(0);
  hwy::Sorter()(keys, 2, hwy::SortAscending());
  return keys[0];
}
