/* The AscendCL interface of aclsim's virtual runtime. Names, values and layouts are those of
 * CANN 9.1, so a program builds against either. See aclsim.h for what only the simulator has. */
#ifndef ACLSIM_ACL_H
#define ACLSIM_ACL_H

#include "acl_mdl.h"
#include "acl_rt.h"

#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 17
#define ACL_PATCH_VERSION 0

#endif
