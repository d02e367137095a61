add_library(warplens_model STATIC block_pages.cpp coordinates.cpp expression.cpp request_cost.cpp regions.cpp stretches.cpp values.cpp)
target_include_directories(warplens_model PUBLIC ${PROJECT_SOURCE_DIR})
warplens_schema(warplens_model wire)
warplens_schema(warplens_model saved_run wire.fbs)
