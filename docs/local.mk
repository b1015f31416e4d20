# The picture at the top of the README.
.PHONY: demo
demo: all
	./happyball$(EXEEXT) --no-config --headless --no-status --ticks 2400 \
		--gif-size 800x416 --gif $(srcdir)/docs/demo.gif marbles
