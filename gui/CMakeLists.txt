find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport Svg)
find_package(QCustomPlotQt6 REQUIRED)
find_package(tomlplusplus REQUIRED)
find_library(QSCINTILLA_LIBRARY qscintilla2_qt6 REQUIRED)
find_path(QSCINTILLA_INCLUDE Qsci/qsciscintilla.h PATH_SUFFIXES qt6 REQUIRED)

# Given the compiler's macros, the moc of Qt 6.4 reads the C++20 parts of libstdc++ and fails.
set(CMAKE_AUTOMOC_COMPILER_PREDEFINES OFF)

add_library(warplens_window STATIC
    arrays/array_image.cpp
    arrays/array_panel.cpp
    arrays/array_shelf.cpp
    arrays/array_view.cpp
    arrays/array_words.cpp
    arrays/fold_editor.cpp
    arrays/rulers.cpp
    arrays/shading.cpp
    arrays/sheet.cpp
    arrays/troubles.cpp
    compare/alternatives.cpp
    compare/compare_panel.cpp
    compare/compared_map.cpp
    compare/comparison.cpp
    compare/diff_view.cpp
    compare/line_diff.cpp
    editor/barrier_margin.cpp
    editor/code_view.cpp
    editor/find_bar.cpp
    editor/indentation.cpp
    editor/source_editor.cpp
    export/batch_export.cpp
    export/csv_writer.cpp
    export/export_actions.cpp
    export/view_picture.cpp
    export/views.cpp
    findings/finding_card.cpp
    findings/findings_panel.cpp
    fixes/fix_box.cpp
    fixes/fix_finder.cpp
    fixes/fix_trial.cpp
    fixes/other_sizes.cpp
    hardware/differences.cpp
    hardware/hardware_panel.cpp
    hardware/sweep_plot.cpp
    hardware/trial_view.cpp
    hardware/value_strip.cpp
    host/arrows.cpp
    host/host_panel.cpp
    host/host_words.cpp
    host/memory_layout.cpp
    host/memory_view.cpp
    host/timeline_view.cpp
    inspector/access_list.cpp
    inspector/derivation_view.cpp
    inspector/inspector_panel.cpp
    inspector/origins_page.cpp
    launch/arguments_panel.cpp
    launch/array_row.cpp
    launch/constants_panel.cpp
    launch/device_chooser.cpp
    launch/expected_dialog.cpp
    launch/gpu_chooser.cpp
    launch/kernel_chooser.cpp
    launch/launch_chooser.cpp
    launch/launch_panel.cpp
    launch/launch_rows.cpp
    launch/number_slider.cpp
    launch/run_progress.cpp
    launch/setting_field.cpp
    launch/small_offer.cpp
    launch/value_checks.cpp
    launch/values_editor.cpp
    lessons/course.cpp
    lessons/curtain.cpp
    lessons/exercise_row.cpp
    lessons/gallery.cpp
    lessons/lesson_author.cpp
    lessons/lesson_card.cpp
    lessons/lesson_commands.cpp
    lessons/lesson_parser.cpp
    lessons/lesson_strip.cpp
    lessons/lesson_writer.cpp
    lessons/pinning.cpp
    lessons/question.cpp
    lessons/repair_check.cpp
    lessons/settings_format.cpp
    lessons/step_dialog.cpp
    lessons/thumbnails.cpp
    lessons/toml_fields.cpp
    lessons/tutor.cpp
    lessons/version_buttons.cpp
    map/array_band.cpp
    map/band.cpp
    map/band_metrics.cpp
    map/cell_values.cpp
    map/cells.cpp
    map/close_up.cpp
    map/highlight.cpp
    map/insets.cpp
    map/legend.cpp
    map/map_labels.cpp
    map/map_layout.cpp
    map/map_painter.cpp
    map/map_panel.cpp
    map/map_view.cpp
    orders/order_card.cpp
    orders/order_search.cpp
    orders/orders_page.cpp
    orders/outcomes.cpp
    output/output_panel.cpp
    output/program_dialog.cpp
    performance/bar_chart.cpp
    performance/lanes_page.cpp
    performance/occupancy_page.cpp
    performance/performance_panel.cpp
    performance/profile_page.cpp
    performance/request_page.cpp
    performance/request_picture.cpp
    performance/traffic_page.cpp
    plots/array_plot.cpp
    plots/axis_style.cpp
    plots/index_plot.cpp
    plots/value_plot.cpp
    rounds/rounds_page.cpp
    rounds/rounds_painting.cpp
    rounds/rounds_troubles.cpp
    rounds/rounds_view.cpp
    state/background_runs.cpp
    state/concealment.cpp
    state/document.cpp
    state/engine_process.cpp
    state/inquiries.cpp
    state/playback.cpp
    state/recording.cpp
    state/recovery.cpp
    state/run_result.cpp
    state/runner.cpp
    state/scene.cpp
    state/selection.cpp
    state/soundness.cpp
    state/stepper.cpp
    state/story_reading.cpp
    state/sync_edits.cpp
    state/workbench.cpp
    state/workbench_lessons.cpp
    sync/barrier_menu.cpp
    sync/sync_panel.cpp
    theme/theme.cpp
    theme/widgets.cpp
    theme/words.cpp
    time/finding_actions.cpp
    time/glyph_button.cpp
    time/scrubber.cpp
    time/time_bar.cpp
    window/commands.cpp
    window/computer_bar.cpp
    window/control_columns.cpp
    window/detail_tabs.cpp
    window/file_actions.cpp
    window/main_window.cpp
    window/notice_strip.cpp
    window/preferences.cpp
    window/presenter.cpp
    window/recovery_strip.cpp
    window/sandbox_strip.cpp
    window/stage.cpp
    window/top_bar.cpp
    window/usual_commands.cpp
    theme/theme.qrc
    ${PROJECT_SOURCE_DIR}/resources/lessons/lessons.qrc
    ${PROJECT_SOURCE_DIR}/resources/icons/icons.qrc)
set_target_properties(warplens_window PROPERTIES AUTOMOC ON AUTORCC ON)
target_include_directories(warplens_window SYSTEM PUBLIC ${QSCINTILLA_INCLUDE})
target_link_libraries(warplens_window
    PUBLIC warplens_model Qt6::Widgets Qt6::Svg QCustomPlotQt6::QCustomPlotQt6 ${QSCINTILLA_LIBRARY}
    PRIVATE tomlplusplus::tomlplusplus)

add_executable(warplens main.cpp)
target_link_libraries(warplens PRIVATE warplens_window)
target_compile_definitions(warplens PRIVATE WARPLENS_VERSION="${PROJECT_VERSION}")
