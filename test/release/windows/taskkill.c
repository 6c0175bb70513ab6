// Stands in for `taskkill /pid ID /T /F`, since Wine 8 ignores /T.
// As on Windows, it finds the tree among the processes that live, ends children first, and fails if the root has ended.
#include <windows.h>
#include <stdlib.h>
#include <string.h>
#include <tlhelp32.h>

static struct { DWORD id; HANDLE handle; } tree[1000];
static int size;

static void add(DWORD id) {
  HANDLE handle = id == GetCurrentProcessId() ? NULL : OpenProcess(PROCESS_ALL_ACCESS, FALSE, id);
  if (!handle || WaitForSingleObject(handle, 0) != WAIT_TIMEOUT || size == ARRAYSIZE(tree)) return;
  tree[size].id = id;
  tree[size++].handle = handle;
}

int main(int count, char **words) {
  BOOL withChildren = FALSE;
  for (int i = 1; i < count; i++) {
    if (!_stricmp(words[i], "/pid") && i + 1 < count) add(atoi(words[++i]));
    else if (!_stricmp(words[i], "/T")) withChildren = TRUE;
  }
  HANDLE all = CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0);
  PROCESSENTRY32 each = {sizeof each};
  for (int i = 0; withChildren && i < size; i++)
    for (BOOL more = Process32First(all, &each); more; more = Process32Next(all, &each))
      if (each.th32ParentProcessID == tree[i].id) add(each.th32ProcessID);
  for (int i = size - 1; i >= 0; i--) TerminateProcess(tree[i].handle, 1);
  return size > 0 ? 0 : 128;
}
