#include <opencv2/core/utils/logger.hpp>

// OpenCV reads OPENCV_LOG_LEVEL as it is loaded, before any Go code can set it.
extern "C" void handplay_silence_opencv(void) {
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT);
}
