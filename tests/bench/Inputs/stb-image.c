/* JPEG, PNG, resize and DXT from libstb-dev: vectorized loops, interleaving, reductions. */
#define STBI_NO_SIMD
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>
#include <stdio.h>
#include <string.h>

enum { W = 203, H = 131 };
static unsigned char picture[W * H * 3], small[77 * 50 * 4], file[1 << 20];
static int file_size;

static void append(void *context, void *bytes, int size) {
  (void)context;
  memcpy(file + file_size, bytes, (size_t)size);
  file_size += size;
}

static void report(const char *what, const unsigned char *bytes, int size) {
  unsigned hash = 2166136261u;
  for (int i = 0; i < size; i++)
    hash = (hash ^ bytes[i]) * 16777619u;
  printf("%s %d %08x\n", what, size, hash);
}

static void decode(const char *what) {
  report(what, file, file_size);
  for (int channels = 1; channels <= 4; channels++) {
    int w, h, stored;
    unsigned char *pixels = stbi_load_from_memory(file, file_size, &w, &h, &stored, channels);
    report("decoded", pixels, w * h * channels);
    stbir_resize_uint8(pixels, w, h, 0, small, 77, 50, 0, channels);
    report("resized", small, 77 * 50 * channels);
    stbi_image_free(pixels);
  }
  file_size = 0;
}

int main(void) {
  for (int i = 0; i < W * H * 3; i++)
    picture[i] = (unsigned char)(i % (W * 3) * (i / W) >> 5);
  stbi_write_jpg_to_func(append, NULL, W, H, 3, picture, 80);
  decode("jpeg");
  stbi_write_png_to_func(append, NULL, W, H, 3, picture, W * 3);
  decode("png");
  for (int i = 0; i < 200; i++)
    stb_compress_dxt_block(file + i * 16, small + i * 64, 1, STB_DXT_HIGHQUAL);
  report("dxt", file, 200 * 16);
  return 0;
}
