// The look that all plots' axes share.
#pragma once

class QCPAxis;

namespace warplens {

void styleAxis(QCPAxis* axis);

}  // namespace warplens
