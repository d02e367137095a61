// The plain value types of requests and results. wire.fbs defines and documents their fields.
#pragma once

#include "engine/model/coordinates.h"
#include "engine/model/wire_generated.h"

namespace warplens {

using wire::Access;
using wire::AccessKind;
using wire::Aim;
using wire::Arrow;
using wire::BlockStretch;
using wire::BufferKind;
using wire::Change;
using wire::ConstantKind;
using wire::ConstantOrigin;
using wire::Fill;
using wire::HostDeed;
using wire::Mark;
using wire::Misuse;
using wire::Order;
using wire::OriginKind;
using wire::Purpose;
using wire::Scalar;
using wire::Severity;
using wire::Space;
using wire::Status;
using wire::Step;
using wire::StepEnd;
using wire::Stride;
using wire::SyncKind;

using AccessProfile = wire::AccessProfileT;
using Answer = wire::AnswerT;
using Argument = wire::ArgumentT;
using ArrayChoice = wire::ArrayChoiceT;
using ArrayPicture = wire::ArrayPictureT;
using ArrayRegion = wire::ArrayRegionT;
using BarrierSlot = wire::BarrierSlotT;
using BufferUse = wire::BufferUseT;
using Card = wire::CardT;
using Derivation = wire::DerivationT;
using ElementAccess = wire::ElementAccessT;
using ElementType = wire::ElementTypeT;
using Field = wire::FieldT;
using Finding = wire::FindingT;
using FindingStep = wire::FindingStepT;
using History = wire::HistoryT;
using Hold = wire::HoldT;
using HostBuffer = wire::HostBufferT;
using HostEvent = wire::HostEventT;
using HostPointer = wire::HostPointerT;
using HostStory = wire::HostStoryT;
using HostStream = wire::HostStreamT;
using KernelOutline = wire::KernelOutlineT;
using Launch = wire::LaunchT;
using LineProfile = wire::LineProfileT;
using LoneSetup = wire::LoneSetupT;
using NamedConstant = wire::NamedConstantT;
using Offer = wire::OfferT;
using Origin = wire::OriginT;
using OriginInputs = wire::OriginInputsT;
using Origins = wire::OriginsT;
using Outline = wire::OutlineT;
using Output = wire::OutputT;
using Overview = wire::OverviewT;
using Patch = wire::PatchT;
using Picture = wire::PictureT;
using PointerChange = wire::PointerChangeT;
using Profile = wire::ProfileT;
using Report = wire::ReportT;
using Request = wire::RequestT;
using RoundCell = wire::RoundCellT;
using RoundRow = wire::RoundRowT;
using Rounds = wire::RoundsT;
using ScalarChoice = wire::ScalarChoiceT;
using Seek = wire::SeekT;
using SourceFile = wire::SourceFileT;
using Steps = wire::StepsT;
using Stretches = wire::StretchesT;
using SweepPoint = wire::SweepPointT;
using SyncPoint = wire::SyncPointT;
using Term = wire::TermT;
using TextEdit = wire::TextEditT;
using ThreadLine = wire::ThreadLineT;
using ThreadStep = wire::ThreadStepT;
using ThreadStory = wire::ThreadStoryT;
using Trace = wire::TraceT;
using TracedArray = wire::TracedArrayT;
using TracedState = wire::TracedStateT;
using Trial = wire::TrialT;
using TrialArray = wire::TrialArrayT;
using TrialBuild = wire::TrialBuildT;
using TrialOutcome = wire::TrialOutcomeT;
using TrialValues = wire::TrialValuesT;
using ValueCheck = wire::ValueCheckT;
using VariableValue = wire::VariableValueT;
using WarpRequest = wire::WarpRequestT;

/// Tests an entry of ArrayPicture::marks.
inline bool hasMark(uint8_t marks, Mark mark) {
    return (marks & static_cast<uint8_t>(mark)) != 0;
}

}  // namespace warplens
