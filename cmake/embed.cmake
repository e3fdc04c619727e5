# Run with -P. Writes OUT, a source file whose function NAME() lists every file under FOLDER with its bytes.
file(GLOB_RECURSE paths RELATIVE ${FOLDER} ${FOLDER}/${PATTERN})
list(SORT paths)
set(index 0)
foreach(path IN LISTS paths)
  file(SIZE ${FOLDER}/${path} size)
  # The compiler does not see into .incbin, so the hash is what tells it that a file has changed.
  file(SHA256 ${FOLDER}/${path} hash)
  string(SUBSTRING ${hash} 0 16 hash)
  set(symbol hustings_${NAME}_${index})
  string(APPEND bytes "asm(R\"(.pushsection .rodata\n${symbol}: .incbin \"${FOLDER}/${path}\"\n.popsection)\");\n"
         "extern \"C\" __attribute__((visibility(\"hidden\"))) const char ${symbol}[];\n")
  string(APPEND rows "    {\"${path}\", {${symbol}, ${size}}, \"${hash}\"},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUT} "#include \"server/support/embedded.hpp\"\n${bytes}"
     "std::span<const hustings::EmbeddedFile> hustings::${NAME}() {\n"
     "  static const EmbeddedFile files[] = {\n${rows}  };\n  return files;\n}\n")
