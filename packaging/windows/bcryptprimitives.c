/* Where Rust, and so pydantic, takes its random numbers. Wine 8 has only the older source. */
#include <windows.h>
#include <ntsecapi.h>

BOOL ProcessPrng(BYTE *buffer, SIZE_T size) { return RtlGenRandom(buffer, size); }
