#include "program.hpp"

int main(int count, char** words) { return gromlet::cli::run_program(count, words); }
