#pragma once

namespace troupe::cli {

/// From now on Ctrl-C and its kin don't end the program, so that it can first clear away half-written files.
void defer_interrupts();

/// Undoes that, once there is nothing to clear away.
void obey_interrupts();

/// Throws Cancelled if one has come since.
void stop_if_interrupted();

} // namespace troupe::cli
