.PHONY: picture

picture: $(READY) ## Draw the README's picture of `krt top`
	$(BIN)/python docs/top_picture.py
