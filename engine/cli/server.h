// warplens-check --serve: requests on stdin, answers on stdout, as wire.fbs describes them.
#pragma once

namespace warplens {

/// Until its input ends. Gives the exit status.
int serve(bool confines);

}  // namespace warplens
