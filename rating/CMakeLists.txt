hustings_layer(rating . Boost::headers Eigen3::Eigen Threads::Threads)

# An unoptimised sampler is too slow to use, whatever the build type.
target_compile_options(rating PRIVATE -O2 -DNDEBUG -ffp-contract=fast -fno-math-errno)
# Wide vectors only pass between inlined functions, so their calling convention does not matter.
target_compile_options(rating PUBLIC -Wno-psabi)
