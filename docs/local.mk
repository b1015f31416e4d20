EXTRA_PROGRAMS += docs/make_picture
docs_make_picture_LDADD = $(HARNESS_LIBS)

.PHONY: picture
picture: all docs/make_picture$(EXEEXT)
	docs/make_picture$(EXEEXT) >picture.tmp && mv picture.tmp $(srcdir)/docs/picture.svg
