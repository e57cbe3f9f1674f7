#include <cusparse.h>

int main() {
  cusparseHandle_t handle = nullptr;
  return cusparseCreate(&handle);
}
