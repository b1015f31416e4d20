# HAPPYBALL_PEERS looks for the engines that `make bench` compares with. Nothing else uses them.
AC_DEFUN([HAPPYBALL_PEERS], [
AC_CHECK_HEADER([chipmunk/chipmunk.h],
  [AC_CHECK_LIB([chipmunk], [cpSpaceNew], [CHIPMUNK_LIBS=-lchipmunk])])
AC_SUBST([CHIPMUNK_LIBS])
AM_CONDITIONAL([HAVE_CHIPMUNK], [test -n "$CHIPMUNK_LIBS"])
AM_COND_IF([HAVE_CHIPMUNK], [AC_DEFINE([HAVE_CHIPMUNK], [1], [Define to benchmark Chipmunk.])])

AC_MSG_CHECKING([for Box2D 2.4])
AC_LANG_PUSH([C++])
happyball_LIBS=$LIBS
LIBS="-lbox2d $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <box2d/box2d.h>]], [[b2World world(b2Vec2(0, 0));]])],
  [BOX2D_LIBS=-lbox2d; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
LIBS=$happyball_LIBS
AC_LANG_POP([C++])
AC_SUBST([BOX2D_LIBS])
AM_CONDITIONAL([HAVE_BOX2D], [test -n "$BOX2D_LIBS"])
AM_COND_IF([HAVE_BOX2D], [AC_DEFINE([HAVE_BOX2D], [1], [Define to benchmark Box2D.])])
])
