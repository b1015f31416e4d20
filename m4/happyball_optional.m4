# HAPPYBALL_OPTIONAL(PREFIX, name, header, -llibrary, call, Debian package, what needs it)
#
# Defines HAVE_PREFIX and sets PREFIX_LIBS if the library works, and else warns of what is lost.
# --without-name leaves it out, and --with-name insists on it.
AC_DEFUN([HAPPYBALL_OPTIONAL], [
AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [build without $7])])
AC_MSG_CHECKING([for $2])
happyball_found=no happyball_LIBS=$LIBS
LIBS="$4 $LIBS"
AS_IF([test "$with_$2" != no],
  [AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <$3>]], [[return !$5;]])], [happyball_found=yes])])
LIBS=$happyball_LIBS
AC_MSG_RESULT([$happyball_found])
AS_IF([test $happyball_found = yes],
  [AC_DEFINE([HAVE_$1], [1], [Define to use $2, for $7.])
   $1_LIBS=$4],
  [test "$with_$2" = yes], [AC_MSG_ERROR([$2 is missing. On Debian, install $6.])],
  [test "$with_$2" != no],
  [AC_MSG_WARN([$2 is missing, so this build has no $7. On Debian, install $6.])])
AC_SUBST([$1_LIBS])
])
