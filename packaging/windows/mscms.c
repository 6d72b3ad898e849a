/* Qt links to a colour function that Wine 8 lacks. With these, no monitor has a profile. */
void *OpenColorProfileW(void) { return 0; }
void *CloseColorProfile(void) { return 0; }
void *GetColorProfileFromHandle(void) { return 0; }
void *WcsCreateIccProfile(void) { return 0; }
